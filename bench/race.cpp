#include "race.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace {

double time_one_run(const Contestant &contestant, int round) {
    if (contestant.prepare)
        contestant.prepare(round);
    auto start = std::chrono::steady_clock::now();
    contestant.run(round);
    auto end = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(end - start).count();
}

/* Peers may fuse multiplications with additions, so floats agree only nearly. */
bool agree(double first, double second) {
    return std::abs(first - second) <= 1e-3 + 1e-6 * std::abs(first);
}

void check_results(const std::vector<Contestant> &contestants) {
    if (contestants.size() < 2 || !contestants[0].result)
        return;
    std::vector<double> expected = contestants[0].result();
    for (size_t i = 1; i < contestants.size(); i++) {
        const Contestant &other = contestants[i];
        if (other.result && !std::ranges::equal(expected, other.result(), agree))
            throw std::runtime_error(contestants[0].name + " and " + other.name + " disagree");
    }
}

void finish_with_ratio(double ratio, double target) {
    std::printf(" %6.2f", ratio);
    if (target > 0)
        std::printf(" %6.2f %s", target, ratio >= target ? "met" : "MISSED");
    std::printf("\n");
    std::fflush(stdout);
}

} // namespace

std::vector<Figure> race(const std::vector<Contestant> &contestants, int rounds,
                         int warm_up_rounds) {
    std::vector<std::vector<double>> times(contestants.size());
    for (int round = 0; round < warm_up_rounds + rounds; round++) {
        for (size_t i = 0; i < contestants.size(); i++) {
            double time = time_one_run(contestants[i], round);
            if (round >= warm_up_rounds)
                times[i].push_back(time);
        }
    }
    check_results(contestants);
    std::vector<Figure> medians;
    for (size_t i = 0; i < contestants.size(); i++) {
        std::ranges::sort(times[i]);
        medians.push_back({contestants[i].name, times[i][times[i].size() / 2]});
    }
    return medians;
}

void print_heading() {
    std::printf("%-28s %9s  %-12s %9s %6s %6s\n", "Workload", "Rowan ms", "Peer", "Peer ms",
                "Ratio", "Target");
}

double print_figures(const std::string &label, const std::vector<Figure> &figures, double target) {
    if (figures.size() == 1) {
        std::printf("%-28s %9.3f\n", label.c_str(), figures[0].value);
        return 0;
    }
    for (size_t i = 1; i < figures.size(); i++) {
        std::printf("%-28s %9.3f  %-12s %9.3f", label.c_str(), figures[0].value,
                    figures[i].name.c_str(), figures[i].value);
        finish_with_ratio(figures[i].value / figures[0].value, i == 1 ? target : 0);
    }
    return figures[1].value / figures[0].value;
}

void print_geometric_mean(const std::string &label, const std::vector<double> &ratios,
                          double target) {
    double sum = 0;
    for (double ratio : ratios) {
        if (ratio == 0)
            return;
        sum += std::log(ratio);
    }
    std::printf("%-62s", (label + ", geometric mean").c_str());
    finish_with_ratio(std::exp(sum / static_cast<double>(ratios.size())), target);
}

void print_amount(const std::string &label, double amount, const std::string &unit, double most) {
    std::printf("%-28s %9.0f  %s", label.c_str(), amount, unit.c_str());
    if (std::isfinite(most))
        std::printf("; at most %.0f: %s", most, amount <= most ? "met" : "MISSED");
    std::printf("\n");
}

void require(bool holds, const char *what) {
    if (!holds)
        throw std::runtime_error(std::string("failed: ") + what);
}
