"""The dashboard, the table screen, and what players see of battles and threats."""
