"""The Discord front end. Workers import `markdown`, so that never imports discord.py."""
