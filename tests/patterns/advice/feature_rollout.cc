// Decides for each request whether its tenant is enrolled, from settings held as nlohmann::json.
#include <cstdio>
#include <nlohmann/json.hpp>

using nlohmann::json;

static bool is_enrolled(const json &settings, int request) {
#ifdef FIXED
    const json &tenants = settings.at("tenants");
#else
    const json tenants = settings.value("tenants", json()); // expect: copies remedy=borrow; allow: temporaries
#endif
    return tenants[request % tenants.size()].get<int>() < 25;
}

int main() {
    json settings;
    for (int tenant = 0; tenant < 2000; tenant++) settings["tenants"].push_back(tenant * 7717 % 1009 % 100);
    int enrolled = 0;
    for (int request = 0; request < 7000; request++) enrolled += is_enrolled(settings, request * 13);
    std::printf("%d requests see the feature\n", enrolled);
}
