"""A fight as it is run at a table. Every change is a function from one frozen value to the next.

state       the values
turns       who is in the order, and whose turn it is
health      damage, healing and death saves
edges       what conditions do to an attack
history     recording a change, taking one back, and forgetting a person
names       which combatants some words mean
view        what one person may know; all that players are shown is made from this
stored      versioned JSON
"""
