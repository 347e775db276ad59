"""Pathfinder's creatures: Foundry's NPCs and Pathbuilder's characters."""
