"""Works out where each province, unit and label sits on a variant's picture."""
