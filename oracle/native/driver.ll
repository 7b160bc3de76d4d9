; The part of the harness that is the same for every batch. It maps the file of records that its argument
; names, and makes one call for each record that is not done. See record.h. A size is as wide as a pointer.

define i32 @main(i32 %count, ptr %words) {
entry:
  %word = getelementptr ptr, ptr %words, i64 1
  %path = load ptr, ptr %word
  %descriptor = call i32 (ptr, i32, ...) @open(ptr %path, i32 2) ; O_RDWR
  %address = load ptr, ptr @ubhunt.address
  %length = load ptr, ptr @ubhunt.length
  %file = call ptr @mmap(ptr %address, ptr %length, i32 3, i32 17, i32 %descriptor, ptr null) ; MAP_SHARED | MAP_FIXED
  %is_mapped = icmp eq ptr %file, %address
  br i1 %is_mapped, label %mapped, label %failed

mapped:
  %guard = getelementptr i8, ptr %file, i64 65536 ; STAGE_END
  call i32 @mprotect(ptr %guard, ptr inttoptr (i32 65536 to ptr), i32 0) ; PROT_NONE
  br label %next

next:
  %done = load volatile i64, ptr %file
  %first = getelementptr i8, ptr %file, i64 131072 ; FIRST_RECORD
  %record = getelementptr i8, ptr %first, i64 %done
  %size = load i32, ptr %record
  %is_end = icmp eq i32 %size, 0
  br i1 %is_end, label %finished, label %call

call:
  call void @ubhunt.run(ptr %record, i32 %size, ptr %guard)
  %wide_size = zext i32 %size to i64
  %now_done = add i64 %done, %wide_size
  store volatile i64 %now_done, ptr %file
  br label %next

finished:
  ret i32 0

failed:
  ret i32 1
}

%RecordHeader = type { i32, i32, i32, i16, i16 }

define internal void @ubhunt.run(ptr %record, i32 %size, ptr %guard) {
entry:
  %number_field = getelementptr %RecordHeader, ptr %record, i32 0, i32 1
  %number = load i32, ptr %number_field
  %caller_field = getelementptr { ptr, ptr }, ptr @ubhunt.functions, i32 %number, i32 0
  %callee_field = getelementptr { ptr, ptr }, ptr @ubhunt.functions, i32 %number, i32 1
  %caller = load ptr, ptr %caller_field
  %callee = load ptr, ptr %callee_field
  %memory_size_field = getelementptr %RecordHeader, ptr %record, i32 0, i32 3
  %narrow_memory_size = load i16, ptr %memory_size_field
  %memory_size = zext i16 %narrow_memory_size to i32
  %back = sub i32 0, %memory_size
  %end = getelementptr i8, ptr %record, i32 %size
  %memory = getelementptr i8, ptr %end, i32 %back
  %stage = getelementptr i8, ptr %guard, i32 %back
  call void @llvm.memcpy.p0.p0.i32(ptr %stage, ptr %memory, i32 %memory_size, i1 false)
  %is_watched_field = getelementptr %RecordHeader, ptr %record, i32 0, i32 4
  %is_watched = load i16, ptr %is_watched_field
  switch i16 %is_watched, label %watched [i16 0, label %plain]

plain:
  call void %caller(ptr %callee, ptr %record)
  br label %done

watched:
  %counts = getelementptr i16, ptr %memory, i32 %back ; two for each byte
  call void @ubhunt.watch(ptr %guard, i32 %memory_size, ptr %counts)
  call void %caller(ptr %callee, ptr %record)
  %page = getelementptr i8, ptr %guard, i64 -4096
  call i32 @mprotect(ptr %page, ptr inttoptr (i32 4096 to ptr), i32 3)
  br label %done

done:
  call void @llvm.memcpy.p0.p0.i32(ptr %memory, ptr %stage, i32 %memory_size, i1 false)
  ret void
}

declare i32 @open(ptr, i32, ...)
declare ptr @mmap(ptr, ptr, i32, i32, i32, ptr)
declare i32 @mprotect(ptr, ptr, i32)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
