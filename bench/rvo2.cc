// Runs RVO2 on a scene from standard input; see rvo2.js. Prints processor ms a timed step, then each velocity.
#include <ctime>
#include <iostream>
#include <vector>

#include "RVO.h"

template <typename Value>
Value next() {
  Value value{};
  std::cin >> value;
  return value;
}

RVO::Vector2 nextVector() {
  const float x = next<float>();
  return {x, next<float>()};
}

int main() {
  std::ios::sync_with_stdio(false);
  RVO::RVOSimulator simulator;
  simulator.setTimeStep(next<float>());
  const int untimed = next<int>(), timed = next<int>();

  for (int left = next<int>(); left > 0; left--) {
    const RVO::Vector2 position = nextVector(), velocity = nextVector(), preferred = nextVector();
    const float radius = next<float>(), speed = next<float>(), range = next<float>(), horizon = next<float>();
    const size_t agent = simulator.addAgent(position, range, next<int>(), horizon, horizon, radius, speed, velocity);
    simulator.setAgentPrefVelocity(agent, preferred);
  }
  for (int left = next<int>(); left > 0; left--) {
    std::vector<RVO::Vector2> corners(next<int>());
    for (RVO::Vector2 &corner : corners) corner = nextVector();
    simulator.addObstacle(corners);
  }
  simulator.processObstacles();

  for (int step = 0; step < untimed; step++) simulator.doStep();
  const std::clock_t start = std::clock();
  for (int step = 0; step < timed; step++) simulator.doStep();
  std::cout << 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC / timed;
  for (size_t agent = 0; agent < simulator.getNumAgents(); agent++) {
    std::cout << '\n' << simulator.getAgentVelocity(agent).x() << ' ' << simulator.getAgentVelocity(agent).y();
  }
}
