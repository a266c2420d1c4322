/* Runs contestants by turns, checks that they agree, and prints the table. */
#ifndef BENCH_RACE_HPP
#define BENCH_RACE_HPP

#include <functional>
#include <string>
#include <vector>

struct Contestant {
    std::string name;
    std::function<void(int round)> run;               /* timed */
    std::function<void(int round)> prepare = {};      /* not timed; before each run */
    std::function<std::vector<double>()> result = {}; /* after the last run */
};

struct Figure {
    std::string name;
    double value;
};

/* Gives each one's median in milliseconds. Throws if a result differs from the first one's. */
std::vector<Figure> race(const std::vector<Contestant> &contestants, int rounds,
                         int warm_up_rounds = 2);

void print_heading();

/* Prints Rowan's figure, the first, beside each other one, with a target for the ratio to the
 * second unless that is 0. Returns that ratio, or 0 if there is no second. */
double print_figures(const std::string &label, const std::vector<Figure> &figures, double target);

/* Prints nothing if a peer was missing. */
void print_geometric_mean(const std::string &label, const std::vector<double> &ratios,
                          double target);

void print_amount(const std::string &label, double amount, const std::string &unit, double most);

/* Throws if `holds` is false. */
void require(bool holds, const char *what);

#endif
