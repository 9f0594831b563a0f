#include "interpreter/trace/event_log.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

// Reading can start at any multiple of this many events.
constexpr Position kEventBlock = 64;

// A site number is a varint with seven bits in each byte; this bit says that another byte follows.
constexpr std::uint32_t kMoreBytes = 0x80;

}  // namespace

std::uint32_t TraceSite::countWords() const {
  std::size_t words = (dynamic ? 1 : 0) + (unset ? 0 : slots.size());
  for (const ir::Type& type : operands) words += type.slots();
  return static_cast<std::uint32_t>(words);
}

std::vector<ir::Word> TraceEvent::words(int lane) const {
  std::vector<ir::Word> all(wordsPerLane);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = word(lane, i);
  return all;
}

bool EventLog::Reader::next(TraceEvent& event) {
  if (position_ == log_->size_) return false;
  const unsigned char* const start = log_->packed_.data() + byte_;
  const unsigned char* byte = start;
  std::uint32_t site = 0;
  for (int shift = 0;; shift += 7) {
    site |= (*byte & (kMoreBytes - 1)) << shift;
    if ((*byte++ & kMoreBytes) == 0) break;
  }
  event.site = &log_->sites_[site];
  event.after = ++position_;
  event.lanes = *byte & kWholeQuad;
  event.taken = *byte++ >> kQuadLanes;
  event.wordsPerLane = log_->siteWords_[site];
  event.payload = byte;
  byte_ += static_cast<std::size_t>(byte - start) + sizeof(ir::Word) * event.wordsPerLane * std::popcount(event.lanes);
  return true;
}

bool EventLog::Reader::next(TraceEvent& event, int lane) {
  while (next(event)) {
    if (event.has(lane)) return true;
  }
  return false;
}

void EventLog::Reader::skipTo(Position later) {
  if (later >= log_->size_) {
    position_ = log_->size_;
  } else if (later / kEventBlock > position_ / kEventBlock) {
    position_ = later - later % kEventBlock;
    byte_ = log_->blockStarts_[later / kEventBlock];
  }
  for (TraceEvent skipped; position_ < later && next(skipped);) {
  }
}

std::uint32_t EventLog::addSite(TraceSite site) {
  siteWords_.push_back(site.countWords());
  sites_.push_back(std::move(site));
  return static_cast<std::uint32_t>(sites_.size() - 1);
}

void EventLog::append(std::uint32_t site, QuadMask lanes, QuadMask taken, std::span<const ir::Word> words) {
  if (size_ % kEventBlock == 0) blockStarts_.push_back(packed_.size());
  for (; site >= kMoreBytes; site >>= 7) packed_.push_back(static_cast<unsigned char>(site | kMoreBytes));
  packed_.push_back(static_cast<unsigned char>(site));
  packed_.push_back(static_cast<unsigned char>(lanes | (taken << kQuadLanes)));
  const auto* bytes = reinterpret_cast<const unsigned char*>(words.data());
  packed_.insert(packed_.end(), bytes, bytes + words.size_bytes());
  ++size_;
}

void EventLog::shrink() {
  packed_.shrink_to_fit();
  blockStarts_.shrink_to_fit();
  sites_.shrink_to_fit();
}

EventLog::Reader EventLog::read(Position from) const {
  Reader reader(*this);
  reader.skipTo(from);
  return reader;
}

TraceEvent EventLog::before(Position position) const {
  TraceEvent event;
  read(position - 1).next(event);
  return event;
}

std::size_t EventLog::bytes() const {
  std::size_t total = packed_.capacity() + blockStarts_.capacity() * sizeof(std::size_t);
  for (const TraceSite& site : sites_) total += sizeof site + (site.slots.capacity() + 1) * sizeof(std::uint32_t);
  return total;
}

}  // namespace fragstep
