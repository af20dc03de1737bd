// Input for the compiler: stages of a pipeline with virtual calls, lambdas and tuples.
#include <tuple>
#include <utility>

struct Stage {
    virtual ~Stage() = default;
    virtual double apply(const double *samples, int count) const = 0;
};

template <int Taps> struct Filter : Stage {
    std::tuple<double, int, Filter *> state{1.0 / (Taps + 1), Taps, nullptr};

    double apply(const double *samples, int count) const override {
        auto weigh = [this](double sample, int tap) {
            return sample * std::get<0>(state) + tap % (std::get<1>(state) + 1);
        };
        double sum = 0;
        for (int index = Taps; index < count; index++)
            for (int tap = 0; tap <= Taps % 4; tap++) sum += weigh(samples[index - tap], tap);
        return sum;
    }
};

template <int... Taps> void fill(Stage **stages, std::integer_sequence<int, Taps...>) {
    ((stages[Taps] = new Filter<Taps>), ...);
}

void build(Stage **stages) { fill(stages, std::make_integer_sequence<int, 9 * SCALE - 5>()); }
