// Ordinary C++, for measuring how much of clang's output the oracle takes.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

struct Point {
    double x, y;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

struct Shape {
    virtual ~Shape();
    virtual int corners() const = 0;
};

struct Polygon : Shape {
    std::vector<Point> points;
    int corners() const override;
};

Shape::~Shape() = default;
int Polygon::corners() const { return static_cast<int>(points.size()); }
int corners_of(const Shape &shape) { return shape.corners(); }
std::unique_ptr<Shape> make_polygon() { return std::make_unique<Polygon>(); }
Point sum(const std::vector<Point> &points) { return std::accumulate(points.begin(), points.end(), Point{}); }
void append(std::vector<int> &numbers, int number) { numbers.push_back(number); }
int largest(const std::array<int, 4> &numbers) { return *std::max_element(numbers.begin(), numbers.end()); }
bool has(const std::vector<int> &sorted, int number) { return std::binary_search(sorted.begin(), sorted.end(), number); }
void reverse(std::vector<char> &bytes) { std::reverse(bytes.begin(), bytes.end()); }
std::optional<int> half(int number) { return number % 2 ? std::nullopt : std::optional<int>(number / 2); }
std::pair<int, int> ordered(int one, int other) { return std::minmax(one, other); }
int clamped(int number) { return std::clamp(number, -5, 300); }
bool is_option(std::string_view word) { return word.substr(0, 2) == "--"; }
std::string greeting(const std::string &name) { return "hello, " + name; }
int lookup(const std::map<int, int> &table, int key) { return table.count(key) ? table.at(key) : -1; }
int twice(const std::function<int(int)> &step, int start) { return step(step(start)); }
int as_number(const std::variant<int, char> &value) { return std::visit([](auto held) { return int{held}; }, value); }

int checked_quotient(int dividend, int divisor) {
    if (!divisor)
        throw std::domain_error("division by zero");
    return dividend / divisor;
}

std::uint32_t hash(std::string_view text) {
    std::uint32_t state = 2166136261U;
    for (unsigned char byte : text)
        state = (state ^ byte) * 16777619U;
    return state;
}
