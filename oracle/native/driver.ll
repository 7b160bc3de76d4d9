; The part of the harness that is the same for every batch. It maps the file of records that its argument
; names, and makes one call for each record that is not done. See record.h.

define i32 @main(i32 %count, ptr %words) {
entry:
  %word = getelementptr ptr, ptr %words, i64 1
  %path = load ptr, ptr %word
  %descriptor = call i32 (ptr, i32, ...) @open(ptr %path, i32 2) ; O_RDWR
  %address = load ptr, ptr @ubhunt.address
  %length = load ptr, ptr @ubhunt.length ; a size is as wide as a pointer
  %file = call ptr @mmap(ptr %address, ptr %length, i32 3, i32 17, i32 %descriptor, ptr null) ; MAP_SHARED | MAP_FIXED
  %is_mapped = icmp eq ptr %file, %address
  br i1 %is_mapped, label %next, label %failed

next:
  %done = load volatile i64, ptr %file
  %first = getelementptr i8, ptr %file, i64 64
  %record = getelementptr i8, ptr %first, i64 %done
  %size = load i32, ptr %record
  %is_end = icmp eq i32 %size, 0
  br i1 %is_end, label %finished, label %prepare

prepare:
  %kind_field = getelementptr i32, ptr %record, i64 3
  %kind = load i32, ptr %kind_field
  %is_plain = icmp eq i32 %kind, 0
  br i1 %is_plain, label %call, label %guarded

guarded:
  %end = getelementptr i8, ptr %record, i32 %size
  %guard = getelementptr i8, ptr %end, i64 -4096
  call i32 @mprotect(ptr %guard, i64 4096, i32 0) ; PROT_NONE
  %is_watched = icmp eq i32 %kind, 2
  br i1 %is_watched, label %watched, label %call

watched:
  call void @ubhunt.watch(ptr %guard)
  br label %call

call:
  %number_field = getelementptr i32, ptr %record, i64 1
  %number = load i32, ptr %number_field
  %caller_field = getelementptr { ptr, ptr }, ptr @ubhunt.functions, i32 %number, i32 0
  %callee_field = getelementptr { ptr, ptr }, ptr @ubhunt.functions, i32 %number, i32 1
  %caller = load ptr, ptr %caller_field
  %callee = load ptr, ptr %callee_field
  call void %caller(ptr %callee, ptr %record)
  %wide_size = zext i32 %size to i64
  %now_done = add i64 %done, %wide_size
  store volatile i64 %now_done, ptr %file
  br label %next

finished:
  ret i32 0

failed:
  ret i32 1
}

declare i32 @open(ptr, i32, ...)
declare ptr @mmap(ptr, ptr, i32, i32, i32, ptr)
declare i32 @mprotect(ptr, i64, i32)
