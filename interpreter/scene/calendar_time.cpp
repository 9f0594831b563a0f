#include "interpreter/scene/calendar_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <optional>

#include "core/support/typed_text.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr double kSecondsInADay = 86400;

std::chrono::year_month_day calendarDayOf(const CalendarTime& time) {
  return std::chrono::year(time.year) / time.month / time.day;
}

}  // namespace

CalendarTime CalendarTime::after(double elapsed) const {
  constexpr double kMostDays = 1e6;  // Keeps the year in the range that std::chrono has.
  const double days = std::floor((seconds + elapsed) / kSecondsInADay);
  if (!(std::abs(days) < kMostDays)) return *this;
  const std::chrono::year_month_day then =
      std::chrono::sys_days(calendarDayOf(*this)) + std::chrono::days(static_cast<int>(days));
  return {static_cast<int>(then.year()), static_cast<int>(static_cast<unsigned>(then.month())),
          static_cast<int>(static_cast<unsigned>(then.day())), seconds + elapsed - days * kSecondsInADay};
}

std::string CalendarTime::text() const {
  const auto minutes = static_cast<int>(seconds / 60);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:06.3f}", year, month, day, minutes / 60, minutes % 60,
                     seconds - minutes * 60);
}

CalendarTime parseCalendarTime(std::string_view text) {
  constexpr std::string_view kWanted = "a date such as 2024-02-29 or 2024-02-29T13:45:30";
  constexpr std::array<std::string_view, 6> kEnds{"-", "-", "Tt ", ":", ":", "Zz"};
  constexpr std::array<double, 6> kPastLast{10000, 13, 32, 24, 60, 61};
  std::array<double, 6> fields{};
  std::size_t count = 0;
  std::string_view rest = trimmed(text);
  for (; count < fields.size() && !rest.empty(); ++count) {
    const std::string_view digits = rest.substr(0, rest.find_first_of(kEnds[count]));
    rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
    if (digits.empty() || digits.find_first_not_of(count == 5 ? "0123456789." : "0123456789") != std::string_view::npos)
      failToParse(text, kWanted);
    const std::optional<double> number =
        readNumber(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
    if (!number || *number >= kPastLast[count]) failToParse(text, kWanted);
    fields[count] = *number;
  }
  const CalendarTime time{static_cast<int>(fields[0]), static_cast<int>(fields[1]), static_cast<int>(fields[2])};
  if (!rest.empty() || count == 4 || !calendarDayOf(time).ok()) failToParse(text, kWanted);
  return time.after(std::round((fields[3] * 3600 + fields[4] * 60 + fields[5]) * 1000) / 1000);
}

}  // namespace fragstep
