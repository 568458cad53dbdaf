"""What stands between a request and a view: access, the page cache and rate limits."""
