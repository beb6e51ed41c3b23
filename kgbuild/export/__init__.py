"""Files for other tools. The suffix chooses the format, and a file appears whole or not at all."""
