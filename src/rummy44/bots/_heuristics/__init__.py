"""Rules of thumb: a module for each family or game, which reads only the view."""
