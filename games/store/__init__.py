"""Live races in Redis: their keys, their records and the Lua scripts that change them."""
