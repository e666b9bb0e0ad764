"""The embedded Postgres, backups, and (in `base`) the database backend."""
