"""The same mathematics in pandas and NumPy, written apart from the SQL so as to check it."""
