#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// A date and a time of day, in no time zone.
struct CalendarTime {
  int year = 1970;
  int month = 1;
  int day = 1;
  double seconds = 0;  // Since midnight.

  CalendarTime after(double elapsed) const;
  std::string text() const;  // As parseCalendarTime reads it.

  bool operator==(const CalendarTime&) const = default;
};

// "2024-02-29", "2024-02-29T13:45" or "2024-02-29 13:45:30.5". Throws InputError.
CalendarTime parseCalendarTime(std::string_view text);

}  // namespace fragstep
