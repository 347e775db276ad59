"""Everything that Overkill remembers. `Store` is the way in; `records` alone loads no database code."""
