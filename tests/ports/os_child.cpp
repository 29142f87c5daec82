// The other side of children_test.cpp. Its first argument says what to do.
#include <cstdio>
#include <iostream>
#include <thread>

#include "core/os/child.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the test sees any crash
  using namespace ballast;
  using namespace std::chrono_literals;
  const std::vector<std::string> words = own_arguments(argc, argv);
  const std::string& task = words.at(1);
  become_expendable(task == "hang" ? 1s : 0s);
  if (task == "exit") return std::stoi(words.at(2));
  if (task == "abort") abort_process();
  if (task == "crash") *reinterpret_cast<volatile char*>(words.size()) = 0;
  if (task == "hang" || task == "sleep") std::this_thread::sleep_for(1h);
  if (task == "print") {
    for (std::size_t index = 2; index < words.size(); ++index) std::cout << '[' << words[index] << ']';
  }
  if (task == "variable") std::cout << variable(words.at(2).c_str()).value_or("unset");
  if (task == "echo") {
    const Channel parent = Channel::standard_input();
    for (std::string line; std::getline(std::cin, line) && line != "end";) parent.send(line + '!');
  }
  return 0;
}
