"""The HTML report. SQL gives every number; Python chooses the charts and the browser draws them."""
