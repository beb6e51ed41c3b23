"""The graph in a browser: from a local server, or as one file. Both show the pages in static/."""
