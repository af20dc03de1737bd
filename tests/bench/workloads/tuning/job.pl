# Parses an access log into records and summarises each visitor.
use strict;
use warnings;

my %visits;
for my $number (1 .. 20000 * $ARGV[0]) {
    my $line = sprintf 'visitor%d "GET /shop/%d/item?id=%d&page=%d" %d %d',
        $number * 7919 % (2000 * $ARGV[0]), $number % 53, $number % 1009, $number % 7,
        $number % 17 ? 200 : 404, $number * 37 % 9973;
    my ($visitor, $path, $query, $status, $size) = $line =~ /^(\S+) "GET ([^?]+)\?(\S+)" (\d+) (\d+)$/
        or die "bad line: $line";
    my %parameters = map { split /=/ } split /&/, $query;
    push @{ $visits{$visitor} },
        { path => [ split m{/}, $path ], query => \%parameters, status => $status, size => $size };
}

my $length = 0;
for my $visitor (sort keys %visits) {
    my @found = sort { $a->{size} <=> $b->{size} } grep { $_->{status} == 200 } @{ $visits{$visitor} };
    $length += length join ',', map { "$_->{path}[2]:$_->{query}{id}" } @found;
}
print scalar(keys %visits), " $length\n";
