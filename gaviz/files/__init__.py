"""Tables, recipes, saved runs and links."""
