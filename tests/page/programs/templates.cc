// Two instances of a template allocate on one line, and have names too long to show.
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

template <typename Type> struct a_container_whose_name_is_longer_than_the_text_report_shows {
    static void fill_with_a_number_of_blocks(int count) {
        for (int i = 0; i < count; i++) free(malloc(sizeof(Type)));
    }
};

template <typename Type>
using box = a_container_whose_name_is_longer_than_the_text_report_shows<Type>;

int main() {
    box<std::map<std::string, std::vector<int>>>::fill_with_a_number_of_blocks(300);
    box<int>::fill_with_a_number_of_blocks(20);
    std::vector<std::string> words(7, std::string(100, 'x'));
    return words.empty();
}
