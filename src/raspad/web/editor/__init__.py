"""The server behind `raspad variant edit`. It serves one folder to one person, on loopback."""
