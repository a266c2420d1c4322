# Where Rowan is installed.
PREFIX ?= /usr/local

liborbit.so: orbit.c
	$(CC) -std=c11 -O2 -Wall -Wextra -shared -fPIC -I$(PREFIX)/include $(CFLAGS) -o $@ orbit.c -lm
