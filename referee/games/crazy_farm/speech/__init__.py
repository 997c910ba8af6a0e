"""What is said during Crazy Farm, and when."""
