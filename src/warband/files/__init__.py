"""Reading what people write: encounter files, scripts, stat blocks and quick-add lines."""
