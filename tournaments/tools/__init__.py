"""The quick generators under /tools/. They store nothing: see docs/tools.md."""
