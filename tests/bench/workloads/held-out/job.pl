# Builds nested configuration trees, copies them, and dumps and wraps them as text.
use strict;
use warnings;

sub tree {
    my ($seed, $depth) = @_;
    return [ map { "value " . ($seed * $_ % 997) } 1 .. 1 + $seed % 4 ] if !$depth;
    return { map { ("key" . ($seed + $_) % 31 => tree(($seed * 7 + $_) % 10007, $depth - 1)) } 1 .. 3 };
}

sub shouted {
    my ($node) = @_;
    return [ map { uc } @$node ] if ref $node eq 'ARRAY';
    return { map { ($_ => shouted($node->{$_})) } keys %$node };
}

sub dumped {
    my ($node, $indent) = @_;
    return join '', map { "$indent- $_\n" } @$node if ref $node eq 'ARRAY';
    return join '', map { "$indent$_:\n" . dumped($node->{$_}, "$indent  ") } sort keys %$node;
}

my @trees = map { shouted(tree($_, 3)) } 1 .. 600 * $ARGV[0];
my $length = 0;
$length += length(dumped($_, '') =~ s/VALUE (\d+)/<$1>/gr) for @trees;
print "$length\n";
