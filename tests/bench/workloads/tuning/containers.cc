// Builds an inverted index of generated documents and answers queries from it.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

struct Document {
    std::string title;
    std::map<std::string, int> counts;
};

static std::string term(unsigned long seed) {
    return "vocabulary-term-" + std::to_string(seed * 2654435761u % 1000003 % 5003);
}

static std::shared_ptr<Document> read_document(int number) {
    std::vector<std::string> words;
    for (int position = 0; position < 10 + number % 30; position++)
        words.push_back(term(number * 41ul + position));
    auto document = std::make_shared<Document>();
    document->title = words.front() + " and " + words.back();
    for (const auto &word : words) document->counts[word]++;
    return document;
}

int main(int, char **argv) {
    const int count = 5000 * std::stoi(argv[1]);
    std::vector<std::shared_ptr<Document>> documents;
    std::unordered_map<std::string, std::set<int>> index;
    for (int number = 0; number < count; number++) {
        documents.push_back(read_document(number));
        for (const auto &entry : documents.back()->counts) index[entry.first].insert(number);
    }
    size_t length = 0;
    for (int query = 0; query < 4000; query++) {
        const auto &left = index[term(query)], &right = index[term(query + 1)];
        std::vector<int> hits;
        std::set_union(left.begin(), left.end(), right.begin(), right.end(),
                       std::back_inserter(hits));
        for (int hit : hits) length += (documents[hit]->title + "\n").size();
    }
    std::cout << index.size() << ' ' << length << '\n';
}
