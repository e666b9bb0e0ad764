class HostingError(Exception):
    """Something that the host must put right. Commands print its message, with no traceback."""
