/* What the workloads that run scripts share. */
#ifndef BENCH_SCRIPTING_HPP
#define BENCH_SCRIPTING_HPP

#include "game.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <sstream>

inline std::string read_file(const std::filesystem::path &path) {
    std::ifstream file(path);
    require(file.good(), "reading a file");
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string read_script(const std::string &name) {
    return read_file(std::filesystem::path(SCRIPTS_FOLDER) / name);
}

inline void write_file(const std::filesystem::path &path, const std::string &text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    file << text;
    require(file.good(), "writing the game");
}

inline std::vector<double> numbers_in(const std::string &line) {
    std::istringstream stream(line);
    return {std::istream_iterator<double>(stream), {}};
}

/* The numbers of the latest line that the game prints go to `printed`. */
inline rw_engine_options options_printing_to(std::vector<double> &printed) {
    rw_engine_options options = engine_options();
    options.user = &printed;
    options.print = [](void *user, const char *line, size_t length) {
        *static_cast<std::vector<double> *>(user) = numbers_in({line, length});
    };
    return options;
}

/* Gives the numbers that a peer's command prints after the word "result". */
inline std::vector<double> run_peer(const std::filesystem::path &folder, const std::string &words) {
    std::string command = "cd '" + folder.string() + "' && HOME=$PWD " + words + " 2>&1";
    FILE *pipe = popen(command.c_str(), "r"); // NOLINT(cert-env33-c): the words are all our own
    require(pipe != nullptr, "starting a peer");
    std::string output;
    for (int byte; (byte = std::fgetc(pipe)) != EOF;)
        output += static_cast<char>(byte);
    pclose(pipe);
    size_t place = output.find("result");
    require(place != std::string::npos, output.c_str());
    return numbers_in(output.substr(place + sizeof "result"));
}

/* In milliseconds. */
inline std::vector<double> time_frames(const Engine &engine, int count) {
    std::vector<double> times;
    for (int frame = 0; frame < count; frame++) {
        auto start = std::chrono::steady_clock::now();
        run_frames(engine, 1);
        std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        times.push_back(time.count());
    }
    return times;
}

inline double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

#endif
