// The standard containers, streams and exceptions.
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <unordered_map>
#include <vector>

int main() {
    std::map<std::string, std::vector<int>> ordered;
    std::unordered_map<int, std::shared_ptr<std::string>> hashed;
    for (int i = 0; i < 5000; i++) {
        std::ostringstream key;
        key << "a key that is too long to be inline " << i % 700;
        ordered[key.str()].push_back(i);
        hashed[i % 900] = std::make_shared<std::string>(key.str());
        try {
            if (i % 100 == 0) ordered.at("missing");
        } catch (const std::out_of_range &) {
            ordered.erase(ordered.begin());
        }
    }
    std::cout << ordered.size() << ' ' << hashed.size() << '\n';
}
