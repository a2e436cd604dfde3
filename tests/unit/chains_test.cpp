// Each chain against a naive model of it, a vector that is searched from the front.
#include "runtime/chains/batching_chain.h"
#include "runtime/chains/first_fit_index.h"
#include "runtime/chains/match_chains.h"
#include "runtime/chains/sorted_chain.h"
#include "tests/unit/script.h"

#include <algorithm>
#include <deque>
#include <map>

namespace gpssc::runtime {
namespace {

using Members = std::vector<Transaction*>;

Members listFrom(Transaction* first) {
  Members members;
  for (Transaction* x = first; x != nullptr; x = x->behind)
    members.push_back(x);
  return members;
}

TEST(Chain, KeepsTheOrderOfInsertion) {
  forAllScripts([](Script& script) {
    std::deque<Transaction> records;
    Chain chain;
    Members naive;
    while (script.goesOn()) {
      if (naive.empty() || script.grows()) {
        Transaction& x = records.emplace_back();
        const auto place = naive.begin() + script.below(std::ssize(naive) + 1);
        if (place == naive.end() && script.oneIn(2))
          chain.append(x);
        else
          chain.insertBehind(place != naive.begin() ? place[-1] : nullptr, x);
        naive.insert(place, &x);
      } else if (script.oneIn(2)) {
        RC_ASSERT(&chain.popFirst() == naive.front());
        naive.erase(naive.begin());
      } else {
        chain.remove(*script.takeFrom(naive));
      }
      RC_ASSERT((naive.empty() ? chain.empty() : chain.last() == naive.back()));
    }
    RC_ASSERT(listFrom(chain.first()) == naive);
    for (std::size_t i = 0; i < naive.size(); ++i)
      RC_ASSERT(chain.aheadOf(*naive[i]) == (i > 0 ? naive[i - 1] : nullptr));
  });
}

TEST(SortedChain, IsInOrderOfRankAndThenOfArrival) {
  forAllScripts([](Script& script) {
    const int rankCount = script.among({1, 3, 100, 1'000'000});
    const int drift = script.among({-1, 0, 1});
    std::deque<Transaction> records;
    SortedChain<ByStoredRank> chain;
    Members naive;
    while (script.goesOn()) {
      if (naive.empty() || script.grows()) {
        Transaction& x = records.emplace_back();
        x.rank = static_cast<double>(script.below(rankCount) + drift * std::ssize(records));
        const auto peers = std::ranges::equal_range(
            naive, x.rank, {}, [](const Transaction* member) { return member->rank; });
        if (script.oneIn(8)) {
          chain.addBeforePeers(x);
          naive.insert(peers.begin(), &x);
        } else {
          chain.addBehindPeers(x, Features::all());
          naive.insert(peers.end(), &x);
        }
      } else if (script.oneIn(2)) {
        RC_ASSERT(&chain.popFirst(Features::all()) == naive.front());
        naive.erase(naive.begin());
      } else {
        chain.remove(*script.takeFrom(naive));
      }
    }
    RC_ASSERT(listFrom(chain.first()) == naive);
  });
}

template <class Order>
void checkOrderOfVeryLongChain() {
  Script script(1, 300'000);
  std::deque<Transaction> records;
  BatchingChain<Order> chain;
  std::multimap<double, Transaction*> naive;
  const auto anyRank = [&] {
    const double least = naive.empty() ? 0 : naive.begin()->first;
    return least - 2 + static_cast<double>(script.below(script.oneIn(10) ? 10 : 100'000));
  };
  const auto add = [&] {
    Transaction& x = records.emplace_back();
    x.rank = anyRank();
    x.priority = -static_cast<std::int32_t>(x.rank);
    chain.addBehindPeers(x, Features::all());
    naive.emplace(x.rank, &x);
  };
  const auto remove = [&](auto member) {
    ASSERT_EQ(&chain.head(), naive.begin()->second);
    if (member == naive.begin() && script.oneIn(2))
      chain.popFirst(Features::all());
    else
      chain.remove(*member->second);
    naive.erase(member);
  };

  while (naive.size() < 40'000)
    add();
  ASSERT_TRUE(chain.sorted().outgrowsCache());
  while (script.goesOn()) {
    if (script.oneIn(2))
      add();
    else
      remove(script.oneIn(50) ? std::prev(naive.upper_bound(anyRank() + 2)) : naive.begin());
  }
  add();
  EXPECT_EQ(chain.count(), std::ssize(naive));
  // It grows short again while newcomers are aside.
  while (!naive.empty()) {
    if (script.oneIn(3))
      add();
    remove(naive.begin());
  }
  EXPECT_TRUE(chain.empty());
}

TEST(BatchingChain, KeepsAVeryLongUserChainInOrder) {
  checkOrderOfVeryLongChain<ByStoredRank>();
}

TEST(BatchingChain, KeepsAVeryLongDelayChainInOrder) {
  checkOrderOfVeryLongChain<ByPriority>();
}

TEST(FirstFitIndex, FindsWhatAScanFinds) {
  forAllScripts([](Script& script) {
    const int priorityCount = script.among({1, 4, 1000});
    std::deque<Transaction> records;
    std::map<const Transaction*, FirstFitIndex::Handle> handles;
    FirstFitIndex index;
    Members naive;
    while (script.goesOn()) {
      if (naive.empty() || script.grows()) {
        Transaction& x = records.emplace_back();
        x.priority = static_cast<std::int32_t>(script.below(priorityCount));
        x.demand = 1 + script.below(200);
        handles[&x] = index.insert(x);
        naive.insert(std::ranges::upper_bound(naive, x.priority, std::greater(),
                                              [](const Transaction* y) { return y->priority; }),
                     &x);
      } else {
        index.erase(handles.at(script.takeFrom(naive)));
      }
      const std::int64_t room = script.below(100);
      const auto fitting =
          std::ranges::find_if(naive, [&](const Transaction* x) { return x->demand <= room; });
      RC_ASSERT(index.firstFitting(room) == (fitting != naive.end() ? *fitting : nullptr));
    }
  });
}

TEST(MatchChains, KeepsEachFamilyApartAndInOrder) {
  forAllScripts([](Script& script) {
    const int setCount = script.among({1, 10, 500});
    std::deque<Transaction> records;
    MatchChains chains;
    std::map<std::pair<BlockNumber, std::int64_t>, Members> naive;
    while (script.goesOn()) {
      const auto block = static_cast<BlockNumber>(1 + script.below(3));
      const std::int64_t set = script.below(setCount);
      Members& members = naive[{block, set}];
      if (members.empty() || script.grows()) {
        Transaction& x = records.emplace_back();
        x.current = block;
        x.assemblySet = set;
        chains.add(chains.find(block, set), x, Features::all());
        members.push_back(&x);
      } else if (script.oneIn(8)) {
        RC_ASSERT(listFrom(&chains.dissolve(chains.find(block, set))) == members);
        members.clear();
      } else if (script.oneIn(2)) {
        RC_ASSERT(&chains.removeLeader(chains.find(block, set)) == members.front());
        members.erase(members.begin());
      } else {
        chains.remove(*script.takeFrom(members));
      }
    }
    for (const auto& [key, members] : naive)
      RC_ASSERT(listFrom(chains.find(key.first, key.second)) == members);
  });
}

} // namespace
} // namespace gpssc::runtime
