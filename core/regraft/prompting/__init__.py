"""What goes to the model."""
