"""One module for each algorithm, whose `value(parameters, features)` mirrors its scoring plan."""
