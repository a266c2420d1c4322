/* The program of an exported game, and the dedicated server. */
#include "rowan/main.h"

int main(int argc, char **argv) {
    return rw_main(argc, argv, NULL);
}
