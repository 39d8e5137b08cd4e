"""What the server answers besides pages: the API, the login and the widget."""
