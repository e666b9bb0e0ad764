"""What stands between the network and Django, so that no thread ever waits on a client."""
