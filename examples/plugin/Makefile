# Builds the plugin into game/, the project that shows it.

# Where Rowan is installed.
PREFIX ?= /usr/local

game/liborbit.so: orbit.c
	$(CC) -std=c11 -O2 -Wall -Wextra -shared -fPIC -I$(PREFIX)/include $(CFLAGS) -o $@ orbit.c -lm
