"""What a shell may ask of hosting, and who may ask it. `raspad.hosting` exports the names."""
