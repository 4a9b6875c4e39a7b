"""The game file: its format, its older versions, and safe reading and writing."""
