"""The site: pages, static files and the API."""
