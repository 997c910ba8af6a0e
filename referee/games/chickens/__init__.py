"""Feed The Chickens at the table."""
