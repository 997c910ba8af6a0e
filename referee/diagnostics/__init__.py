"""The checks that `referee doctor` and the box's own self-test share."""
