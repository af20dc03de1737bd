// cases/pairwise_differences.cc with the advice applied: a point is a std::array.
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

using Point = std::array<double, 2>;

static Point subtract(const Point &a, const Point &b) {
    Point d;
    for (size_t k = 0; k < a.size(); k++) d[k] = a[k] - b[k];
    return d;
}

int main() {
    const int n = 500;
    std::vector<Point> points(n);
    for (int i = 0; i < n; i++) points[i] = {std::sin(i), std::cos(3 * i)};
    std::vector<Point> differences(n * n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) differences[i * n + j] = subtract(points[i], points[j]);
    double sum = 0;
    for (const Point &d : differences) sum += std::sqrt(d[0] * d[0] + d[1] * d[1]);
    std::printf("mean distance %.6f\n", sum / differences.size());
}
