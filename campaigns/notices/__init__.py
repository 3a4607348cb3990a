"""Phone notices, and installing the site on a home screen."""
