#include "interpreter/debugger/writer_trail.h"

namespace fragstep {

void WriterTrail::setSession(const DebugSession* session, std::shared_ptr<const Player> player) {
  session_ = session;
  player_ = std::move(player);
}

std::optional<TexelWriter> WriterTrail::writerOf(const TextureSample& sample) const {
  if (player_ == nullptr) return std::nullopt;
  return findTexelWriter(sample, *session_->run(), *player_);
}

bool WriterTrail::enter(const TextureSample& sample) {
  const std::optional<TexelWriter> writer = writerOf(sample);
  if (!writer) return false;
  const auto& reading = player_->scene().view;
  readers_.push_back({reading.pass, reading.frame, reading.face, session_->cursor().pixel(), sample.position});
  goTo_({writer->pass, writer->run.frame, writer->run.face, writer->pixel, std::nullopt});
  return true;
}

void WriterTrail::leave() {
  if (readers_.empty()) return;
  const Destination reader = std::move(readers_.back());
  readers_.pop_back();
  goTo_(reader);
}

}  // namespace fragstep
