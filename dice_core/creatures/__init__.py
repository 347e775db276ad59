"""What a creature is: its figures, actions and traits as plain data, whatever it was read from."""
