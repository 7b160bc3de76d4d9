; A pass that runs away takes a gigabyte a second. The worker is stopped well before that.
; RUN: rm -rf %t && %faulty MOCK_FAULT=hang MOCK_TRIGGER=12345 python3 %inputs/peak.py 500 \
; RUN:   ubfuzz -o %t --seed 1 --blind --passes instcombine --seeds %s --count 1 --opt-timeout 0.5
; RUN: FileCheck %s < %t/stats.json
; CHECK: "restarts": 1

define i32 @f(i32 %x) {
  %r = add i32 %x, 12345
  ret i32 %r
}
