"""The Discord front end. Workers import `markdown` and `jobs`, so those two never import discord.py."""
