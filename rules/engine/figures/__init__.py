"""Who someone is: their form, their face, and whether they are in the scene."""
