"""Each area's routes: who may use each, a sound body, and any status other than success that it then gives."""
