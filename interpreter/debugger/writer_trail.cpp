#include "interpreter/debugger/writer_trail.h"

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/history/fragment_corners.h"

namespace fragstep {
namespace {

void seekLastWrite(TraceCursor& cursor, const std::optional<VariablePart>& part) {
  std::optional<Position> last;
  TraceEvent event;
  for (EventLog::Reader reader = cursor.trace().events.read(); part && reader.next(event, cursor.lane());) {
    if (event.kind() != EventKind::Write || event.site->id != part->variable) continue;
    event.forEachStore(cursor.lane(), [&](std::uint32_t slot, ir::Word /*word*/) {
      if (slot >= part->offset && slot - part->offset < part->type.slots()) last = event.after;
    });
  }
  if (!last || *last < cursor.start()) return cursor.restart();
  // The last step before the write may lie in a function that the writing statement called.
  cursor.seek(*last);
  if (const CallState* call = cursor.call(0); call != nullptr && call->line != nullptr) cursor.seek(call->lineReached);
}

}  // namespace

void WriterTrail::setSession(const DebugSession* session, std::shared_ptr<const Player> player) {
  session_ = session;
  player_ = std::move(player);
}

std::optional<TexelWriter> WriterTrail::writerOf(const TextureSample& sample) const {
  if (player_ == nullptr || session_ == nullptr) return std::nullopt;
  return findTexelWriter(sample, *session_->run(), *player_,
                         runOfDraw(player_->chosen(), session_->trace().invocation.draw));
}

void WriterTrail::remember(Position position, bool leftForCorner) {
  const int frame = leftForCorner ? session_->cursor().frame() : 0;
  const auto arrive = [position, frame, lane = session_->cursor().lane(), place = codePlaceOf(session_->cursor()),
                       events = session_->trace().events.size()](DebugSession& session) {
    session.cursor().selectLane(lane);
    // After an edit the run may have taken another course, in which the position means nothing.
    if (session.trace().events.size() == events) {
      session.cursor().seek(position);
    } else if (!seekPlace(session.cursor(), place)) {
      session.cursor().restart();
    }
    session.cursor().selectFrame(frame);
  };
  readers_.push_back(
      {{player_->scene().view, guide_.selection(), arrive}, session_->cursor().invocation().text(), leftForCorner});
}

bool WriterTrail::enter(const TextureSample& sample) {
  const std::optional<TexelWriter> writer = writerOf(sample);
  if (!writer) return false;
  remember(sample.position, false);
  // A pass shows its first target anyway.
  const bool isFirst = player_->targets().attachmentsOf(writer->run.pass).all().front() == writer->target;
  guide_.goTo(
      {{writer->pass, writer->run.frame, writer->run.face, isFirst ? "" : player_->targets()[writer->target].name},
       {.pixel = writer->pixel},
       [](DebugSession& session) { session.cursor().restart(); }});
  return true;
}

bool WriterTrail::isVarying(const VariablePart& part) const {
  if (player_ == nullptr || session_ == nullptr || session_->trace().invocation.isVertex()) return false;
  return linkOfPart(player_->pass(session_->trace().invocation.draw), part) != nullptr;
}

bool WriterTrail::enterCorner(std::size_t corner, const std::optional<VariablePart>& varying) {
  const std::vector<Invocation> corners = guide_.corners();
  if (session_ == nullptr || corner >= corners.size()) return false;
  // From one corner to another, the way back still leads to the fragment.
  if (!session_->trace().invocation.isVertex()) remember(session_->cursor().position(), true);
  Selection selection = guide_.selection();
  selection.vertex = corners[corner];
  const std::optional<VariablePart> output =
      varying ? partFeeding(player_->pass(corners[corner].draw), *varying) : std::nullopt;
  guide_.goTo({player_->scene().view, selection,
               [output, program = player_->pass(corners[corner].draw).vertex->program](DebugSession& session) {
                 // After an edit, the variable may have another id.
                 seekLastWrite(session.cursor(), session.run()->program == program ? output : std::nullopt);
               }});
  return true;
}

void WriterTrail::leave() {
  if (readers_.empty()) return;
  const Destination reader = std::move(readers_.back().place);
  readers_.pop_back();
  guide_.goTo(reader);
}

void WriterTrail::dropCorner() {
  if (canLeave() && readers_.back().leftForCorner) readers_.pop_back();
}

}  // namespace fragstep
